"""`linsep cache`."""

import shutil
from typing import Annotated, Literal

from typer import Argument, Option


def cache(
    action: Annotated[Literal["show", "clear"], Argument(help="What to do.")] = "show",
    downloads: Annotated[
        bool, Option("--downloads", help="With clear: delete downloaded data too.")
    ] = False,
) -> None:
    """Show or clear the cache of finished tasks and downloads."""
    from linsep.locations import cache_folder, downloads_folder, plugins_folder, tasks_folder

    parts = {
        "tasks": tasks_folder(),
        "plug-in files": plugins_folder(),
        "downloads": downloads_folder(),
    }
    print(f"Cache: {cache_folder()} (LINSEP_CACHE moves it)")
    for name, folder in parts.items():
        sizes = [path.stat().st_size for path in folder.rglob("*") if path.is_file()]
        cleared = action == "clear" and (downloads or name != "downloads") and folder.exists()
        if cleared:
            shutil.rmtree(folder)
        print(f"  {len(sizes):,} {name}, {sum(sizes) / 1e6:.1f} MB{': deleted' * cleared}")
    if action == "show":
        print("`linsep cache clear` deletes the tasks; with --downloads, the downloads too.")
