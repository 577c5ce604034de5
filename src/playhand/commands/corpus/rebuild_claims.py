"""For maintainers: rewrite the controls of the claims, and the variations on Henry VI."""

from playhand.attribution.claims.prepared import TABLE, claims_table
from playhand.commands.shared.declaration import command
from playhand.commands.shared.files import Files, saved_table


@command()
def rebuild_claims() -> Files:
    """Work them out again, into the installed package.

    Example: playhand corpus rebuild-claims
    """
    return Files([saved_table("claims", f"attribution/data/{TABLE}", claims_table())])
