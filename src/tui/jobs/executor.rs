//! Giving each job a thread. None is ever joined, so quitting waits only for what it chooses to.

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
            // The job follows its thread, since a failed spawn drops whatever it was given.
            let (hand_over, receive) = mpsc::sync_channel::<Job>(1);
            let context = self.context.clone();
            let send = self.send.clone();
            thread::Builder::new().spawn(move || {
                let Ok(job) = receive.recv() else { return };
                // On Linux a thread has a priority of its own. Elsewhere this would slow the keys too.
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
