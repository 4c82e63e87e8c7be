"""How many of the rhetorical questions that people marked in Italian tweets IronyMarkers finds.

    python rhetorical_questions.py it_twittiro-ud-dev.conllu

The file is one of TWITTIRO's (Cignarella et al. 2019), from Universal Dependencies. Each tweet is
ironic, and is labelled with one device. So a tweet with another label can hold a rhetorical
question too, and the rate on those tweets is more than the rate of false alarms.
"""

import argparse
import re
from pathlib import Path

import pandas as pd

from irofeat import IronyMarkers

_TEXT_AND_LABEL = re.compile(r"^# text = (.*)\n# twittiro = (.*)$", re.MULTILINE)


def read_tweets(path: Path) -> pd.DataFrame:
    """Return each tweet's ``text``, and whether it ``is_marked`` as a rhetorical question."""
    found = _TEXT_AND_LABEL.findall(path.read_text(encoding="utf-8"))
    if not found:
        raise ValueError(f"{path} has no '# twittiro' lines. Give a .conllu file of TWITTIRO.")
    tweets = pd.DataFrame(found, columns=["text", "label"])
    return tweets.assign(is_marked=tweets["label"].str.contains("RHETORICAL QUESTION"))


def firing_rates(tweets: pd.DataFrame) -> pd.DataFrame:
    """Return how often the column fires on the marked tweets, which is its recall, and the rest."""
    markers = IronyMarkers(lang="it").set_output(transform="pandas")
    fires = markers.fit_transform(tweets["text"])["rhetorical_questions"] > 0
    groups = tweets["is_marked"].map({True: "marked (recall)", False: "other"}).rename(None)
    return fires.groupby(groups).agg(tweets="size", found="sum", rate="mean")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("path", type=Path, help="a .conllu file of TWITTIRO")
    print(firing_rates(read_tweets(parser.parse_args().path)).round(2).to_string())


if __name__ == "__main__":
    main()
