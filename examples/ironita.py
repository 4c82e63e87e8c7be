"""Run the demo on IronITA's Italian training tweets (Cignarella et al. 2018).

python examples/ironita.py                              # downloads them
python examples/ironita.py training_ironita2018.xlsx    # reads your copy
"""

import sys

import pandas as pd
from demo import train_and_report

from irofeat.datasets import fetch_ironita

if __name__ == "__main__":
    if len(sys.argv) > 1:
        tweets = pd.read_excel(sys.argv[1]).rename(columns={"irony": "label"})
    else:
        tweets = fetch_ironita()
    train_and_report(tweets["text"], tweets["label"], "it")
