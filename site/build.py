"""build.py FOLDER: makes the site from the same Markdown that a repository's browser shows."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LINK = re.compile(r'(\]\(|<img src=")([^)"#:]+)(?=[)"#])')
PICTURE_OF_A_RUN = re.compile(r"^<!-- ladder .*-->\n!\[.*\]\((.*)\.svg\)$", re.MULTILINE)
LANGUAGES = {".cu": "cuda", ".cuh": "cuda", ".c": "c", ".h": "c", ".ini": "ini", ".ipynb": "json"}


class Pages:
    """The pages that can be reached from the README, laid out for Sphinx."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.added: set[Path] = set()

    def write(self, name: Path, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def add(self, name: Path) -> str:
        """Returns what a link to this file must add to its name."""
        path = ROOT / name
        is_picture = path.suffix in (".png", ".svg")
        if name not in self.added:
            self.added.add(name)
            if is_picture:
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, self.folder / name)
            elif path.suffix == ".md":
                self.write(name, self.with_links(name, path.read_text()))
            else:
                self.write(Path(f"{name}.md"), self.with_links(name, listing_of(name)))
        return "" if is_picture or path.suffix == ".md" else ".md"

    def with_links(self, name: Path, text: str) -> str:
        def follow(link: re.Match[str]) -> str:
            target = (ROOT / name.parent / link[2]).resolve().relative_to(ROOT)
            return link[1] + link[2].rstrip("/") + self.add(target)

        parts = text.split("```")
        parts[::2] = [LINK.sub(follow, prose) for prose in parts[::2]]
        text = PICTURE_OF_A_RUN.sub(
            r'\g<0>\n\n<p><a href="\1.html">Step through this run</a></p>', "```".join(parts)
        )
        return text if name in SIDEBAR else f"---\norphan: true\n---\n{text}"


def listing_of(name: Path) -> str:
    """A page for a source file, or for a folder of them."""
    path = ROOT / name
    if path.is_dir():
        files = sorted(file.name for file in path.iterdir() if file.is_file())
        return f"# {name}\n\n" + "".join(f"- [{file}]({path.name}/{file})\n" for file in files)
    fence = "`" * 9  # an odd number of threes, and longer than any fence within
    return f"# {name}\n\n{fence}{LANGUAGES.get(path.suffix, 'text')}\n{path.read_text()}{fence}\n"


def sections() -> dict[str, list[str]]:
    """The sidebar follows the README's tables of links."""
    found: dict[str, list[str]] = {}
    for table in re.findall(r"(?:^\|.*\n)+", (ROOT / "README.md").read_text(), re.MULTILINE):
        title = table.split("|")[1].strip()
        found["Manual" if title == "Page" else title] = re.findall(
            r"^\| \[.*?\]\((.*?\.md)\)", table, re.MULTILINE
        )
    return found


SIDEBAR = {Path(page) for pages in sections().values() for page in pages} | {Path("README.md")}


def build(site: Path, folder: Path) -> None:
    pages = Pages(folder)
    pages.add(Path("README.md"))
    for page in folder.rglob("*.md"):
        home = "../" * (len(page.relative_to(folder).parts) - 1)
        page.write_text(page.read_text().replace(f"]({home}README.md", f"]({home}index.md"))
    with (folder / "README.md").rename(folder / "index.md").open("a") as index:
        for title, names in sections().items():
            index.write(f"\n```{{toctree}}\n:hidden:\n:caption: '{title}'\n\n")
            index.write("\n".join(names) + "\n```\n")
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", "--nitpicky"]
    options = ["--conf-dir", str(ROOT / "site"), "--doctree-dir", str(folder / ".trees")]
    subprocess.run([*sphinx, *options, str(folder), str(site)], check=True)
    subprocess.run(["bash", str(ROOT / "scripts/pictures.sh"), str(site), "html"], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(sys.argv[1]).resolve(), Path(scratch))
    print(f"The site starts at {Path(sys.argv[1]) / 'index.html'}")
