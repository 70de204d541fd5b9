//! The thread that makes the film for the selected case. It solves that case itself, so the user
//! never waits behind the pool, and it keeps the solutions of no other.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::event::{News, Post, Version, contained};
use crate::judge::{Exhibit, Replies};
use crate::puzzle::{Evidence, Extent};
use crate::search::{Cancel, Engine, Stopped};
use crate::tui::tab::View;

#[derive(Clone, Debug)]
pub struct Request {
    pub version: Version,
    pub case: usize,
    pub view: View,
    pub solution: u64,
    /// The solution that was shown before.
    pub before: Option<u64>,
    /// For the Output view.
    pub replies: Option<Arc<Replies>>,
}

impl Request {
    pub fn is_same_case(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.version.file, &other.version.file) && self.case == other.case
    }
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        let key =
            |it: &Self| (it.view, it.solution, it.before, it.replies.as_ref().map(Arc::as_ptr));
        self.is_same_case(other) && key(self) == key(other)
    }
}

pub struct Viewer {
    requests: Sender<(Request, Engine)>,
    engine: Engine,
    current: Cancel,
}

impl Viewer {
    pub fn start(engine: &Engine, post: &Post) -> Self {
        let (requests, inbox) = mpsc::channel::<(Request, Engine)>();
        let post = post.clone();
        thread::spawn(move || {
            let mut desk = Desk::default();
            for (request, engine) in inbox.iter().filter(|(_, engine)| engine.proceed().is_ok()) {
                desk.serve(&request, &engine, &*post);
            }
        });
        Self { requests, engine: engine.clone(), current: Cancel::default() }
    }

    /// The newest request cancels the one before it.
    pub fn request(&mut self, request: Option<Request>) {
        self.current.cancel();
        let engine = self.engine.fork();
        self.current = engine.cancel.clone();
        if let Some(request) = request {
            let _ = self.requests.send((request, engine));
        }
    }
}

/// What is kept from one request to the next.
#[derive(Default)]
pub struct Desk {
    solved: Option<(Request, Evidence)>,
}

impl Desk {
    pub fn serve(&mut self, request: &Request, engine: &Engine, post: &dyn Fn(News)) {
        if let Err(panic) = contained(|| self.answer(request, engine, post)) {
            self.solved = None;
            post(News::Exhibited(request.clone(), Err(panic)));
        }
    }

    fn answer(
        &mut self,
        request: &Request,
        engine: &Engine,
        post: &dyn Fn(News),
    ) -> Result<(), Stopped> {
        let (file, index) = (&request.version.file, request.case);
        let case = file.case(index);
        let show = |film| post(News::Exhibited(request.clone(), Ok(film)));
        match request.view {
            View::Input => show(case.input_film()),
            View::Search => show(case.search_film(engine)?),
            View::Solution | View::Output => {}
        }

        let evidence = match self.solved.take().filter(|(earlier, _)| earlier.is_same_case(request))
        {
            Some((_, evidence)) => evidence,
            None => case.evidence(engine)?,
        };
        let (_, evidence) = self.solved.insert((request.clone(), evidence));
        let truth = evidence.answer();
        post(News::Solved(request.version.clone(), index, vec![Some(truth)]));
        let extent = match evidence {
            Evidence::Solved(_, solutions) => {
                solutions.reach(request.solution.saturating_add(1), engine)?
            }
            Evidence::Unsolvable(_) => Extent::default(),
        };
        post(News::Reached(request.clone(), extent));

        if matches!(request.view, View::Solution | View::Output) {
            let ours = Exhibit::solution(case, evidence, request.solution, request.before, engine)?;
            let exhibit = match &request.replies {
                Some(replies) => Exhibit::verdict(file, index, replies, truth, ours),
                None => ours,
            };
            show(exhibit.film);
        }
        Ok(())
    }
}
