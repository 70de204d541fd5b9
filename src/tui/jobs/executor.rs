//! Runs each job on its own thread. No thread is joined, so a running job cannot block quitting.

use std::collections::VecDeque;
use std::sync::mpsc;
use std::{io, thread};

use super::job::{EventSink, Job, Priority};
use crate::search::SolveContext;

pub struct Executor {
    context: SolveContext,
    send: EventSink,
    /// The jobs that have no thread yet. There are some only while the system refuses threads.
    waiting: VecDeque<Job>,
}

impl Executor {
    pub fn new(context: &SolveContext, send: EventSink) -> Self {
        Self { context: context.clone(), send, waiting: VecDeque::new() }
    }

    pub fn add(&mut self, job: Job) {
        self.waiting.push_back(job);
    }

    /// If the system refuses a thread, the remaining jobs wait for the next call.
    pub fn start_waiting(&mut self) -> io::Result<()> {
        while !self.waiting.is_empty() {
            // Send the job after spawning, since a failed spawn would drop it with the closure.
            let (hand_over, receive) = mpsc::sync_channel::<Job>(1);
            let context = self.context.clone();
            let send = self.send.clone();
            thread::Builder::new().spawn(move || {
                let Ok(job) = receive.recv() else { return };
                // Only on Linux is `nice` per thread. Elsewhere it would slow the main loop too.
                if cfg!(target_os = "linux") && job.priority == Priority::Low {
                    let _ = rustix::process::nice(10);
                }
                job.run(&context, &send);
            })?;
            if let Some(job) = self.waiting.pop_front() {
                let _ = hand_over.send(job);
            }
        }
        Ok(())
    }
}
