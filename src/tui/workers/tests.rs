use std::num::NonZero;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use super::event::{News, Post, Version};
use super::pool::Pool;
use super::previewer::{Request, Viewer};
use crate::puzzle::{Answer, Case, Evidence, InputFile};
use crate::puzzles::SAMPLES;
use crate::scene::{Film, Scene};
use crate::search::{Engine, Stopped};
use crate::testing::pty::PATIENCE;
use crate::testing::parsed;
use crate::tui::tab::View;

/// A case that comes to its own number, and panics if that is 13.
struct Numbered(u64);

impl Case for Numbered {
    fn solve(&self, _: &Engine) -> Result<Answer, Stopped> {
        assert!(self.0 != 13, "unlucky");
        Ok(self.0)
    }

    fn evidence(&self, engine: &Engine) -> Result<Evidence, Stopped> {
        self.solve(engine).map(|_| Evidence::Unsolvable(String::new()))
    }

    fn describe(&self, _: Answer) -> String {
        String::new()
    }

    fn write_output(&self, _: usize, _: &Engine, _: &mut Vec<u8>) -> Result<(), Stopped> {
        Err(Stopped)
    }

    fn text(&self) -> String {
        String::new()
    }

    fn input_film(&self) -> Film {
        Film::still(Scene::default())
    }

    fn search_film(&self, _: &Engine) -> Result<Film, Stopped> {
        Err(Stopped)
    }
}

fn setting() -> (Engine, Version, Post, Receiver<News>) {
    let (sender, news) = mpsc::channel();
    let cases = Box::new(Vec::from_iter((0..20).map(Numbered)));
    let file = Arc::new(InputFile { cases, ..parsed(SAMPLES[0].1) });
    (
        Engine::new(NonZero::new(1)),
        Version { id: 0, file },
        Arc::new(move |it| _ = sender.send(it)),
        news,
    )
}

fn each(news: &Receiver<News>) -> impl Iterator<Item = News> {
    std::iter::repeat_with(|| news.recv_timeout(PATIENCE).unwrap())
}

#[test]
fn the_pool_starts_at_the_selected_case_and_outlives_a_panic() {
    let (engine, version, post, news) = setting();
    let pool = Pool::start(&engine, &post);
    pool.focus(0, 12);
    pool.replace(0, Some(version));
    let solved = each(&news)
        .filter_map(|it| if let News::Solved(_, at, it) = it { Some((at, it[0])) } else { None });
    let expected =
        (12..20).chain(0..12).map(|index| (index, (index != 13).then_some(index as u64)));
    assert_eq!(Vec::from_iter(solved.take(20)), Vec::from_iter(expected));
}

#[test]
fn the_viewer_reports_a_panic_and_goes_on() {
    let (engine, version, post, news) = setting();
    let mut viewer = Viewer::start(&engine, &post);
    let mut exhibits =
        each(&news).filter_map(|it| if let News::Exhibited(_, it) = it { Some(it) } else { None });
    let mut show = |case| {
        let (version, view) = (version.clone(), View::Solution);
        viewer.request(Some(Request {
            version,
            case,
            view,
            solution: 0,
            before: None,
            replies: None,
        }));
        exhibits.next().unwrap().err()
    };
    assert_eq!([show(13), show(14)], [Some("unlucky".to_owned()), None]);
}
