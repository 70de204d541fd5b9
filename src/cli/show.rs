//! `tilescope show`

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::console::{self, Console};
use super::exit::Exit;
use super::solving_args::{Show, View};
use crate::contract::{Answer, InputFile, UndecidedCase};
use crate::files::Siblings;
use crate::judge::{
    Evidence, Explanation, FailedFile, Investigation, Preview, Strictness, Submission, Verdict,
};
use crate::render::{Page, document, to_ascii};
use crate::scene::{Animation, Colouring};
use crate::search::{Count, SearchProgress, SolveContext};
use crate::text::path_name;

/// How many cases on each side of the shown one are also judged, as evidence for a cause.
const NEIGHBOURS: usize = 500;

pub fn run(arguments: &Show, console: &Console) -> Result<Exit> {
    let file = Arc::new(console.read_input(&arguments.file)?);
    let index = console::chosen_cases(&file, Some(arguments.case))?.start;
    let case = file.case(index);
    let context = &console.context;
    match chosen_view(arguments)? {
        View::Input => print(&case.draw_input(context)?, "the input", arguments, console)?,
        View::Search => {
            let spec = file.puzzle.spec();
            let method = match &arguments.method {
                Some(name) => (spec.search_methods.iter().position(|method| method == name))
                    .with_context(|| format!("--method does not apply to {}", spec.name))?,
                None => case.default_search_method(),
            };
            print(&case.draw_search(method, context)?, "the search", arguments, console)?;
        }
        View::Solution => return show_answer(&file, index, None, arguments, console),
        View::Output => {
            let stored = || Some(Siblings::default().stored_output(&arguments.file, false)?.path);
            let path = (arguments.output.clone().or_else(stored))
                .context("no answer is stored with the input; add `--output FILE`")?;
            let source = console.read_output(&path, &arguments.file)?;
            let submission = Arc::new(Submission::read(&file, &source, Strictness::Lenient));
            return show_answer(&file, index, Some(&submission), arguments, console);
        }
    }
    Ok(Exit::Ok)
}

/// The view to draw. Fails if an option belongs to another view.
fn chosen_view(arguments: &Show) -> Result<View> {
    let Show { view, output, method, solution, .. } = arguments;
    let implied = match (output, method) {
        (Some(_), _) => View::Output,
        (None, Some(_)) => View::Search,
        (None, None) => View::Solution,
    };
    let view = view.unwrap_or(implied);
    ensure!(output.is_none() || view == View::Output, "--output goes with `--view output`");
    ensure!(method.is_none() || view == View::Search, "--method goes with `--view search`");
    ensure!(
        solution.is_none() || matches!(view, View::Solution | View::Output),
        "--solution goes with `--view solution` or `--view output`"
    );
    Ok(view)
}

fn show_answer(
    file: &Arc<InputFile>,
    index: usize,
    submission: Option<&Arc<Submission>>,
    arguments: &Show,
    console: &Console,
) -> Result<Exit> {
    let number = arguments.solution.as_ref();
    let context = &console.context;
    let (mut preview, answer) =
        preview(file, index, number, submission.map(|shared| &**shared), context)?;
    if let Some(submission) = submission.filter(|_| number.is_none())
        && let Some(explanation) = explain(file, index, submission, &answer, context)?
    {
        preview = explanation.over(preview, false, submission.picture(index).is_some());
    }
    let mut subject = match &answer {
        Answer::Exact(count) | Answer::Shown(count) => file.puzzle.describe(count),
        Answer::Undecided(_) => "UNDECIDED".to_owned(),
    };
    if let Some(solution) = &preview.solution {
        subject += &format!(", solution {}", solution + 1_u8);
    }
    print(&preview.animation, &subject, arguments, console)?;
    match (submission, answer) {
        (Some(submission), _) => console.say_notes(&submission.notes),
        (None, Answer::Undecided(why)) => {
            console.say(UndecidedCase { index, why });
            return Ok(Exit::Failed);
        }
        (None, _) => {}
    }
    Ok(Exit::Ok)
}

/// Explains the case if its answer is wrong, as the browser's Output view does.
fn explain(
    file: &Arc<InputFile>,
    index: usize,
    submission: &Arc<Submission>,
    answer: &Answer,
    context: &SolveContext,
) -> Result<Option<Explanation>> {
    let failure = submission.judgement(&*file.puzzle, index, Some(answer));
    let failure = failure.filter(|failure| failure.verdict == Verdict::Wrong);
    let Some(failed) = FailedFile::new(file.clone(), submission.clone(), failure) else {
        return Ok(None);
    };
    // Skip cases beyond the contest's limits, whose search may be very slow.
    let is_on_contests_board = file.puzzle.board().is_none_or(|board| board.is_the_contests);
    let is_quick =
        |at: usize| is_on_contests_board && file.case(at).constraint_violation().is_none();
    let nearby = index.saturating_sub(NEIGHBOURS)..file.len().min(index + NEIGHBOURS);
    let others: Vec<usize> = nearby.filter(|&at| at != index && is_quick(at)).collect();
    let answers = context.map(others.len(), |at| file.answer(others[at], context))?;
    let known = others.into_iter().zip(&answers).chain([(index, answer)]);
    let mut evidence = Evidence::default();
    evidence.add(file, submission, known.map(|(at, answer)| (at, Some(answer))));
    let investigation = Investigation {
        evidence: &evidence,
        program: None,
        strictness: Strictness::Lenient,
        context,
        progress: &|_| {},
    };
    investigation.explain(&failed).map(Some)
}

fn print(animation: &Animation, subject: &str, arguments: &Show, console: &Console) -> Result<()> {
    // Pictures get shared, so the title leaves out the folder's path.
    let name = arguments.file.file_name().filter(|&name| name != "-");
    let name = name.map_or_else(|| "<stdin>".to_owned(), path_name);
    let mut title = format!("{name}, case {}: {subject}", arguments.case);
    let (first, last) = animation.steps.clone().into_inner();
    if let Some(step) = arguments.step {
        ensure!(
            animation.steps.contains(&step),
            "there is no step {step}: this view has steps {first} to {last}"
        );
        title += &format!(", step {step} of {last}");
    }
    let colouring = if arguments.own_colors { Colouring::Own } else { Colouring::ByPiece };
    let scene = animation.printed(arguments.step.unwrap_or(animation.main_step()), colouring);
    if arguments.svg || arguments.light {
        let page = if arguments.light { Page::Light } else { Page::Dark };
        return Ok(console.print(document(&title, &scene, page))?);
    }
    if console.theme().ascii {
        title = title.chars().map(to_ascii).collect();
    }
    console.print_line(title)?;
    Ok(console.print_scene(&scene)?)
}

/// A preview of solution `number`, or of the verdict on `submission`, with the case's answer. Fails
/// if there is no such solution, or if the case is undecided and nothing can be shown.
fn preview(
    file: &InputFile,
    index: usize,
    number: Option<&Count>,
    submission: Option<&Submission>,
    context: &SolveContext,
) -> Result<(Preview, Answer)> {
    if let Some(submission) = submission.filter(|_| number.is_none())
        && let Some(answer) = submission.shown_answer(index)
        && let Some(theirs) = Preview::of_submission(file, index, submission, None)
    {
        return Ok((theirs, answer));
    }
    let wanted = number.map_or(Count::ZERO, |number| number - 1_u8);
    // One search limit covers both solving the case and finding the wanted solution.
    context.expect_cases(1);
    let solved = context.search_case(index, |context| {
        let mut outcome = file.case(index).outcome(context)?;
        context.report(SearchProgress::Listing);
        let preview = Preview::of_outcome(file, index, &mut outcome, &wanted, context)?;
        Ok((preview, outcome.answer()))
    })?;
    let (mut preview, answer) = match solved {
        Ok(solved) => solved,
        Err(why) => {
            let mut outcome = file.undecided_outcome(index, why);
            let answer = outcome.answer();
            let has_something = match submission {
                Some(submission) => {
                    submission.verdict(index, Some(&answer)) != Some(Verdict::Undecided)
                }
                None => answer.best_known().is_some(),
            };
            ensure!(has_something && number.is_none(), UndecidedCase { index, why });
            (Preview::of_outcome(file, index, &mut outcome, &wanted, context)?, answer)
        }
    };
    ensure!(
        preview.solution.clone().unwrap_or_default() == wanted,
        "there is no solution {} in the list of case {}: {}",
        wanted + 1_u8,
        index + 1,
        preview.list.describe_end()
    );
    if let Some(submission) = submission {
        preview = preview.judged(file, index, submission, &answer);
    }
    Ok((preview, answer))
}
