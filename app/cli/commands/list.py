from upton.cli.output import JsonFlag, print_json
from upton.core.wording import plural
from upton.proofs.catalogue import GROUPS, group


def command(as_json: JsonFlag = False) -> None:
    """List the claims in the catalogue."""
    listed = [(name, claim) for name in GROUPS for claim in group(name)]
    if as_json:
        entries = [
            {
                "claim": claim.name,
                "group": name,
                "source": claim.source,
                "statement": claim.statement,
                "known_false": claim.known_false and vars(claim.known_false),
            }
            for name, claim in listed
        ]
        print_json({"claims": entries})
        return
    width = max(len(claim.name) for _, claim in listed)
    for name, claim in listed:
        known = claim.known_false
        false = known and f"  (false from {plural(known.nodes, 'node')} on)"
        print(f"{claim.name:{width}}  {name:7}  {claim.source}{false or ''}")
