"""`rlfleet audit`"""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from training.commands import options

if TYPE_CHECKING:
    from training.audit.store import Store
    from training.audit.strategies import Strategy
    from training.pool import Spread

MAX_RUNS = 1000
SHOWN_AT_EACH_END = 8


def audit(
    config: options.Config = None,
    runs: Annotated[int, typer.Option(min=2, max=MAX_RUNS, help="Episodes of each strategy.")] = 30,
    seed: options.Seed = 0,
    episodes: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the recorded episodes here.  [default: your cache folder]"),
    ] = None,
    jobs: options.Jobs = None,
    ray: options.Ray = None,
    report: options.Report = None,
    as_json: options.Json = False,
) -> None:
    """Check whether the reward in a `train` settings file teaches the right thing."""
    from training.audit.findings import Batch
    from training.audit.results import summarise
    from training.audit.scoring import score
    from training.audit.store import Store
    from training.audit.strategies import load_labels
    from training.dqn.settings import load_settings
    from training.pool import on_cores

    config = config and config.expanduser()
    options.distinct_files(config, report)
    reward, labels = load_settings(config).reward, load_labels(config)
    if reward.rlgym:
        options.needs_train_extra("An RLGym reward", "rlgym.api")
        from training.dqn.plug_ins import UsersReward

        UsersReward.load(reward.rlgym, [])  # a mistake in it shows before the long part
    store = Store.open(episodes and episodes.expanduser(), seed, runs)
    if missing := [strategy for strategy in labels if not store.has(strategy)]:
        options.writable_file(store.path(missing[0]))
        _record(store, missing, seed, options.spread(jobs, ray))

    judge, scores = partial(score, store, reward), {}
    judged = (judge(strategy, lambda: None) for strategy in labels)
    if reward.rlgym:
        judged = on_cores(options.local_jobs(None if ray else jobs), judge, labels)
    with options.progress(len(labels)) as show, closing(judged):
        for strategy, its_score in judged:
            scores[strategy] = its_score
            show(len(scores), f"{len(scores)} of {len(labels)} strategies scored")
    result = summarise(Batch(labels, scores), seed)

    if as_json:
        options.print_json(result)
    else:
        _print(result)
    if report:
        from training.report.page import write_audit_report

        write_audit_report(report, result)


def _record(store: "Store", strategies: Sequence["Strategy"], seed: int, spread: "Spread") -> None:
    from training.audit.episodes import play_episodes

    screen = options.console(stderr=True)
    screen.print(f"Recording episodes in {store.folder}", soft_wrap=True)
    playing = spread(partial(play_episodes, seed, store.runs), strategies)
    with options.progress(len(strategies)) as show, closing(playing):
        try:
            for done, (strategy, played) in enumerate(playing, 1):
                store.save(strategy, played)
                show(done, f"{done} of {len(strategies)} strategies played")
        except KeyboardInterrupt:
            screen.print("Stopped. The same command goes on from here.")
            raise


def _print(result: dict[str, Any]) -> None:
    from rich.table import Table

    from training.audit.results import bandit_text, verdict_text

    table, ranked = Table("", "Strategy", "To be", "Reward", "Goals", box=None), result["strategies"]
    for rank, row in enumerate(ranked, 1):
        if rank <= SHOWN_AT_EACH_END or rank > len(ranked) - SHOWN_AT_EACH_END:
            reward = f"{row['mean']:.3g} ± {row['standard_error']:.2g}"
            table.add_row(str(rank), row["name"], row["label"], reward, f"{row['goal_difference']:+.2f}")
    screen = options.console()
    screen.print(table)
    screen.print(f"\n{verdict_text(result)}")
    for finding in result["findings"]:
        screen.print(f"\n{finding['fault'].capitalize()}. {finding['text']}")
    screen.print(f"\n{bandit_text(result)}")
