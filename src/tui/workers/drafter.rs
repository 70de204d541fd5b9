//! The thread that reads drafts as it would files, so that both have the same rules and errors.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::event::{DraftVersion, EventSink, WorkerEvent, parse_catching_panic};
use super::file_cache::FileHandle;
use crate::input::Source;
use crate::puzzles::InputOptions;
use crate::search::SolveContext;

pub fn start_drafter(context: &SolveContext, send: &EventSink) -> Sender<DraftVersion> {
    let (drafts, inbox) = mpsc::channel::<DraftVersion>();
    let (context, send) = (context.clone(), send.clone());
    thread::spawn(move || {
        for first in &inbox {
            // Of keys that came faster than a large draft is read, only the last matters.
            let waiting = [first].into_iter().chain(inbox.try_iter());
            for (id, version) in BTreeMap::from_iter(waiting.map(|version| (version.id, version))) {
                let source = Source::new(&*version.name, version.text());
                let file = parse_catching_panic(source, InputOptions::of(version.puzzle), &context);
                send(WorkerEvent::Loaded(
                    id,
                    file.map(|file| Arc::new(FileHandle::new(file, None))),
                ));
                send(WorkerEvent::DraftParsed(id, version.revision));
            }
        }
    });
    drafts
}
