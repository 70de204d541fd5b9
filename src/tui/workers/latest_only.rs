//! A thread that works on the newest request, which cancels the one before it.

use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::search::SolveContext;

pub struct LatestOnly<Request> {
    requests: Sender<(Request, SolveContext)>,
    context: SolveContext,
}

impl<Request: Send + 'static> LatestOnly<Request> {
    pub fn start(
        context: &SolveContext,
        mut serve: impl FnMut(Request, &SolveContext) + Send + 'static,
    ) -> Self {
        let (requests, inbox) = mpsc::channel::<(Request, SolveContext)>();
        thread::spawn(move || {
            let wanted = inbox.iter().filter(|(_, context)| !context.cancel.is_cancelled());
            wanted.for_each(|(request, context)| serve(request, &context));
        });
        Self { requests, context: context.with_own_token() }
    }

    /// `None` only cancels.
    pub fn request(&mut self, request: Option<Request>) {
        self.context.cancel.cancel();
        self.context = self.context.with_own_token();
        if let Some(request) = request {
            let _ = self.requests.send((request, self.context.clone()));
        }
    }
}
