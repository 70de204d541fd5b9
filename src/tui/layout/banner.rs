//! The messages above the selected row's picture: verdicts, run failures, warnings and tips.

use crate::contract::Answer;
use crate::judge::{Explanation, Judgement, RunReport, Verdict};
use crate::scene::{Caption, Tone};
use crate::search::Count;
use crate::text::sentence;
use crate::tui::jobs::{ByAddress, Lookahead, Output, Supply};
use crate::tui::model::{CaseView, FileKind, LoadedFile, Row, State, Tab};

pub fn banner(state: &State, row: Row<'_>) -> Vec<Caption> {
    let tab = state.playback.tab;
    let case = match row {
        Row::Case(case) => case,
        Row::Status(file) => {
            return file
                .loaded()
                .map_or(Vec::new(), |file| about_file(file, about_run(file, tab), tab));
        }
    };
    let mut banner = Vec::new();
    let shown = case.file.shown();
    // Omit the verdict if the Output view's heading has it, or if a failed run lost the answer.
    let has_run_failed = shown.run().is_some_and(RunReport::failed);
    let is_lost = has_run_failed && case.verdict() == Some(Verdict::Missing);
    if tab != Tab::Output && !shown.is_jurys && case.has_failed() && !is_lost {
        banner.extend(case.judgement(shown).map(|failure| failure.caption()));
    }
    banner.extend(about_jury(case, tab));
    // An explanation gives the cause or repeats the run's hints, so it replaces them.
    let has_findings = |known: &ByAddress<Explanation>| {
        known.finding.is_some() || known.error.is_some() || !known.details.is_empty()
    };
    let is_explained = state.shown_explanation().is_some_and(has_findings);
    let about_run = if is_explained { Vec::new() } else { about_run(case.file, tab) };
    banner.extend(about_file(case.file, about_run, tab));
    if tab == Tab::Solution {
        banner.extend(case.lookahead().as_ref().and_then(about_larger_boards));
    }
    if banner.is_empty() && tab == Tab::Solution {
        banner.extend(first_steps(state, case).map(|text| Tone::Quiet.caption(text)));
    }
    banner
}

/// A tip on what a new user can do next.
fn first_steps(state: &State, case: CaseView<'_>) -> Option<&'static str> {
    let file = &state.case_list.files[case.id().file];
    let is_pasted = file.kind == FileKind::Own && matches!(file.input, Supply::Memory(_));
    match case.file.shown().output {
        Output::None if state.has_only_samples => Some(
            "Paste an input and then an output to check it, or press n to see a sample's mistake.",
        ),
        Output::None if is_pasted => Some("Paste its output, or press ! to run a program."),
        _ => None,
    }
}

/// Says whose answer is shown, and where the jury's differs from tilescope's.
fn about_jury(case: CaseView<'_>, tab: Tab) -> Option<Caption> {
    let jury = Some(&case.file.stored).filter(|stored| stored.is_jurys)?;
    let name = jury.file_name()?;
    let is_drawn = tab == Tab::Output && case.file.runs.is_empty();
    Some(match case.judgement(jury).filter(|judgement| judgement.verdict.is_failure()) {
        Some(_) if is_drawn => {
            Tone::Bad.caption(format!("The jury's answer {name} disagrees with tilescope."))
        }
        Some(failure) => {
            Tone::Bad.caption(format!("✗ The jury's answer {name} disagrees: {}.", failure.message))
        }
        None if is_drawn => Tone::Quiet.caption(format!("This is the jury's answer, from {name}.")),
        None => return None,
    })
}

/// Messages about the whole file. The Output view shows all, and other views the most important.
fn about_file(file: &LoadedFile, about_run: Vec<Caption>, tab: Tab) -> Vec<Caption> {
    let mut pressing = about_run;
    // In the Output view, a case's heading already reports an extra answer.
    let extra =
        file.extras(file.shown()).first().filter(|_| tab != Tab::Output || file.cases() == 0);
    let warnings = file.handle.warnings.iter().map(|warning| {
        format!("Warning, line {}: {}.", warning.line.unwrap_or(1), warning.message)
    });
    let extra = extra.map(Judgement::caption_with_case);
    let mut others = extra.into_iter().chain(warnings.map(|text| Tone::Quiet.caption(text)));
    if tab == Tab::Output {
        let notes = file.shown().submission().into_iter().flat_map(|submission| &submission.notes);
        pressing.extend(others);
        pressing.extend(notes.map(|note| Tone::Quiet.caption(format!("Note: {note}."))));
    } else if pressing.is_empty() {
        pressing.extend(others.next());
    }
    pressing
}

fn about_run(file: &LoadedFile, tab: Tab) -> Vec<Caption> {
    match (&file.shown().output, file.shown().run()) {
        (Output::Running, _) => vec![Tone::Quiet.caption("Building and running the program…")],
        (Output::Unavailable(problem), _) => {
            let has_more = !problem.details.is_empty() && !matches!(tab, Tab::Output | Tab::Run);
            let more = if has_more { "; see the Output view" } else { "" };
            vec![Tone::Bad.caption(format!("✗ {}{more}", problem.summary))]
        }
        (_, Some(run)) if file.failures() > 0 => {
            let mut captions = Vec::new();
            // The Output and Run views report a failed run in their own headings.
            if run.failed() && !matches!(tab, Tab::Output | Tab::Run) {
                let tally = &file.shown().tally;
                let bad_exit = run.bad_exit().filter(|_| tally.failed() + tally.pending() == 0);
                captions.push(Tone::Bad.caption(format!(
                    "✗ {}",
                    sentence(&bad_exit.unwrap_or_else(|| run.to_string()))
                )));
            }
            if matches!(tab, Tab::Output | Tab::Run) || run.has_firm_hint() {
                captions.extend(run.hint().map(|hint| Tone::Plain.caption(sentence(&hint))));
            }
            captions
        }
        _ => Vec::new(),
    }
}

fn about_larger_boards(tried: &Lookahead) -> Option<Caption> {
    let puzzle = &tried.puzzle;
    let board = puzzle.board()?.size;
    if let Some(next) = tried.next_puzzle().and_then(|next| next.board()) {
        let noun = puzzle.spec().solution_noun;
        return Some(Tone::Quiet.caption(format!("Looking for a {noun} on {}…", next.size)));
    }
    Some(match &tried.answer {
        _ if tried.distance == 0 => return None,
        Answer::Exact(answer) if *answer == Count::ZERO => {
            Tone::Quiet.caption(format!("It is impossible even on {board}."))
        }
        Answer::Exact(answer) => {
            let times = match tried.distance {
                1 => String::new(),
                2 => " twice".to_owned(),
                presses => format!(" {presses} times"),
            };
            let answer = puzzle.summarise(answer);
            Tone::Good.caption(format!("It is possible on {board}, with {answer}; press b{times}."))
        }
        _ => Tone::Quiet.caption(format!("It is impossible below {board}, and undecided there.")),
    })
}
