"""Write the files in this folder, and what gensim reads from them. Run it where gensim installs."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
SENTENCES = [["rain", "is", "fun", "caffè", "🙄", "a"], ["rain", "is", "wet", "привет"], ["rain"]]


def main():
    from gensim import utils
    from gensim.models import FastText, KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors, save_facebook_model

    read = {}
    small = {"vector_size": 3, "min_count": 1, "workers": 1}
    for name, subwords in {
        "fasttext.bin": {"bucket": 50},
        "fasttext-short-ngrams.bin.gz": {"bucket": 50, "min_n": 1, "max_n": 2},
        "fasttext-no-ngrams.bin": {"bucket": 0, "max_n": 0},
    }.items():
        model = FastText(SENTENCES, **small, **subwords)
        with utils.open(FOLDER / name, "wb") as file:
            save_facebook_model(model, file)
        # gensim reads a compressed model as if it were not, and gets other numbers.
        read[name] = model.wv if name.endswith(".gz") else load_facebook_vectors(str(FOLDER / name))
    for name in ["word2vec.bin", "word2vec.bin.gz", "word2vec.bin.bz2", "word2vec.vec.xz"]:
        is_binary = ".bin" in name
        model.wv.save_word2vec_format(str(FOLDER / name), binary=is_binary)
        read[name] = KeyedVectors.load_word2vec_format(str(FOLDER / name), binary=is_binary)
    model.wv.save_word2vec_format(str(FOLDER / "glove.txt"), write_header=False)
    read["glove.txt"] = KeyedVectors.load_word2vec_format(str(FOLDER / "glove.txt"), no_header=True)
    values = {name: {w: v[w].tolist() for w in v.index_to_key} for name, v in read.items()}
    (FOLDER / "expected.json").write_text(json.dumps(values) + "\n")


if __name__ == "__main__":
    main()
