"""A server's standing audit: it keeps the tallies current, and puts findings on the record."""

from collections.abc import Iterator

import msgspec

from dealer_assist.audit.edge import saved
from dealer_assist.audit.edge.saved import Period
from dealer_assist.audit.edge.scope import carry_on, rules_of, whole_month
from dealer_assist.audit.edge.verdicts import EdgeAudit, judge
from dealer_assist.floor.casino import Casino
from dealer_assist.floor.findings.commands import raise_finding
from dealer_assist.floor.findings.queries import recorded_findings
from dealer_assist.floor.months.queries import months_with_play
from dealer_assist.reporting import house_edge_words as words
from dealer_assist.reporting.house_edge_figures import ShowOdds


def audit_new_play(casino: Casino) -> None:
    """A matter that has been reviewed is raised again only on the rounds since the last review."""
    with casino.reading() as repo:
        rules, show, recorded = rules_of(casino, repo), ShowOdds(repo), recorded_findings(repo)
        is_reviewed = {each.raised.data.matter: bool(each.reviews) for each in recorded.values()}
        reviews = [each.reviews[0].data.last_round for each in recorded.values() if each.reviews]
        watched = [Period(), *[Period(after_round=max(reviews, default=0))] * bool(reviews)]
        for period in watched:
            audit = judge(carry_on(casino, repo, period, rules, 1), rules)
            for matter, title, evidence, dealer in _findings(show, audit):
                if is_reviewed.get(matter) if period.after_round else matter not in is_reviewed:
                    known = repo.counters.last_finding
                    raise_finding(casino, matter, title, evidence, known, dealer)
        months = [Period(whole_month(month)) for month in months_with_play(repo)]
        for month in months:
            newest = next(saved.standing_rows(repo, month), None)
            if saved.count_rounds(repo, month, newest.last_round if newest else 0):
                carry_on(casino, repo, month, rules, 1)
    with casino.reading() as repo:
        saved.drop_others(casino.database, repo, [*watched, *months])


def _findings(show: ShowOdds, audit: EdgeAudit) -> Iterator[tuple[str, str, str, str]]:
    for audited in audit.games:
        for finding in audited.findings:
            names = audited.game.digest, audited.bank, finding.test, *finding.subject
            title = f"{words.game_name(audited, audit)}: {words.finding_title(show, finding)}"
            yield (
                msgspec.json.encode(names).decode(),
                title,
                " ".join(words.evidence(show, finding)),
                finding.subject.dealer or "",
            )
