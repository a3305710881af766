"""`linsep cache`."""

from typing import Annotated, Literal

from typer import Argument, Option


def cache(
    action: Annotated[Literal["show", "clear"], Argument(help="What to do.")] = "show",
    downloads: Annotated[
        bool, Option("--downloads", help="With clear: delete downloaded data too.")
    ] = False,
) -> None:
    """Show or clear the cache of finished tasks and downloads."""
    from linsep.common.locations import cache_folder
    from linsep.execute.cache import DOWNLOADS, cached_files, delete

    print(f"Cache: {cache_folder()} (LINSEP_CACHE moves it)")
    for kind, files in cached_files().items():
        line = f"  {len(files):,} {kind}, {sum(f.stat().st_size for f in files) / 1e6:.1f} MB"
        if action == "clear" and (downloads or kind != DOWNLOADS):
            delete(files)
            line += ": deleted"
        print(line)
    if action == "show":
        print("`linsep cache clear` deletes all but the downloads; with --downloads, those too.")
