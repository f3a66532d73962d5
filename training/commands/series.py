"""`rlfleet series`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from common.errors import InputError
from training.commands import options
from training.commands.match import BOT_HELP

DEFAULT_MATCHES = 20
DEFAULT_SPRT_MATCHES = 400


def series(
    a: Annotated[str, typer.Argument(help=BOT_HELP)],
    b: Annotated[str, typer.Argument(help="Likewise.")],
    size: options.Size = None,
    seconds: options.Seconds = 300,
    seed: options.Seed = 0,
    rough: options.Rough = False,
    matches: Annotated[
        int | None,
        typer.Option(
            help=f"An even number.  [default: {DEFAULT_MATCHES}, or {DEFAULT_SPRT_MATCHES} with --sprt]"
        ),
    ] = None,
    sprt: Annotated[bool, typer.Option("--sprt", help="Stop as soon as the evidence is enough.")] = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Matches at once.  [default: one a core]")] = None,
    ray: options.Ray = None,
    results: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            callback=options.writable_file,
            help="Save results here, and continue the series that it holds.  [default: a new file]",
        ),
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep a recording of each match in this folder.")
    ] = None,
    report: options.Report = None,
    as_json: options.Json = False,
) -> None:
    """Play many matches, in pairs with sides swapped, and show who is stronger."""
    from training.report.terminal import series_summary
    from training.series.ledger import Ledger, new_results_path
    from training.series.plan import MAX_MATCHES, make_plan
    from training.series.series import Series
    from training.series.totals import add_up, goals_of
    from training.series.workers import Workers

    if matches is None:
        matches = DEFAULT_SPRT_MATCHES if sprt else DEFAULT_MATCHES
    if matches % 2 or not 2 <= matches <= MAX_MATCHES:
        raise InputError(f"--matches must be even, as they come in pairs, and from 2 to {MAX_MATCHES}.")
    if record:
        record = record.expanduser()
        options.writable_file(record / "match.npz")
    options.distinct_files(results, report)
    plan = make_plan(a, b, size, seconds, seed, rough)
    workers = Workers(options.spread(jobs, ray), are_remote=ray is not None)
    ledger = Ledger(results or new_results_path(), plan)
    run = Series(plan, ledger, workers, matches, sprt)

    screen = options.console(stderr=True)
    screen.print(f"Saving results in {ledger.path}", soft_wrap=True)
    with options.progress(matches) as show:

        def after_match() -> None:
            scores = [goals_of(number, result) for number, result in ledger.results.items()]
            for_a, for_b = map(sum, zip(*scores, strict=True))
            show(min(len(scores), matches), f"{len(scores)} of {matches} matches, goals {for_a}-{for_b}")

        try:
            run.play(after_match, record)
        except KeyboardInterrupt:
            advice = f'To go on, run the same command with --results "{ledger.path}"'
            screen.print(f"Stopped with {len(ledger.results)} matches saved. {advice}", soft_wrap=True)
            raise

    result = add_up(run.counted, run.verdict)
    if as_json:
        options.print_json(asdict(result))
    else:
        options.console().print(series_summary(result))
    if report:
        from training.report.page import write_series_report

        screen.print("Playing one match again for the report's viewer")
        write_series_report(report, result, run.counted, run.replay_worst())
