"""Extract features from a file that is larger than the memory cap of each worker.

    python examples/stream_with_dask.py --megabytes 700 --worker-megabytes 600

It writes a CSV file of that size from the built-in sample, and streams it to Parquet.
"""

import argparse
import tempfile
from pathlib import Path

import dask.dataframe as dd
from distributed import Client, LocalCluster
from sklearn.pipeline import make_union

from irofeat import FloodingCounter, LexiconSentiment, LiX, apply_to_dask
from irofeat.datasets import load_sample


def write_large_file(path, texts, megabytes):
    rows = texts.to_csv(index=False, header=False).encode()
    with path.open("wb") as file:
        file.write(b"text\n")
        while file.tell() < megabytes * 10**6:
            file.write(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--megabytes", type=float, default=700)
    parser.add_argument("--worker-megabytes", type=int, default=600)
    options = parser.parse_args()

    texts = load_sample()["text"]
    features = make_union(FloodingCounter(), LexiconSentiment(), LiX()).fit(texts)
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        memory_limit=f"{options.worker_megabytes}MB",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    )
    with cluster, Client(cluster), tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "texts.csv"), Path(folder, "features")
        write_large_file(source, texts, options.megabytes)
        apply_to_dask(features, dd.read_csv(source, blocksize="4MB"), to_parquet=target)
        print(f"Wrote {len(dd.read_parquet(target)):,} rows from {options.megabytes:g} MB of text.")


if __name__ == "__main__":
    main()
