"""The yardstick for speed: the same features from NLTK, VADER, Pattern and scikit-learn.

It tokenises once and is otherwise what a careful user writes without irofeat. Pattern's English
part comes from TextBlob, its maintained copy.
"""

import re

import numpy as np
from nltk.tokenize import TweetTokenizer
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from textblob import en as pattern
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

TAG_PREFIXES = "CC CD DT IN JJ MD NN PR RB TO UH VB".split()
FLOODS = [re.compile(r"([^\W\d])\1{2,}"), re.compile(r"[.!?]{2,}")]
FULL_STOP = re.compile(r"[.;!?]+(?!\S)")


class Glue:
    def __init__(self):
        self.tokenize = TweetTokenizer(preserve_case=False, match_phone_numbers=False).tokenize
        self.vader = SentimentIntensityAnalyzer().polarity_scores
        self.vectorizers = (
            CountVectorizer(
                preprocessor=list, tokenizer=list, token_pattern=None, ngram_range=(1, 4), min_df=3
            ),
            CountVectorizer(analyzer="char", ngram_range=(3, 4), min_df=3),
        )

    def fit_transform(self, texts):
        return self.features(texts, CountVectorizer.fit_transform)

    def transform(self, texts):
        return self.features(texts, CountVectorizer.transform)

    def features(self, texts, count):
        tokenized = list(map(self.tokenize, texts))
        blocks = list(map(count, self.vectorizers, (tokenized, texts), strict=True))
        scores = sparse.csr_matrix(np.array(list(map(self.scores, texts, tokenized, strict=True))))
        return sparse.hstack([*blocks, scores], format="csr")

    def scores(self, text, tokens):
        sizes = [len(token) for token in tokens if token[0].isalnum()]
        lix = len(sizes) / (len(FULL_STOP.findall(text)) or 1)
        lix += 100 * sum(size > 6 for size in sizes) / (len(sizes) or 1)
        tags = [tag[:2] for _, tag in pattern.parser.find_tags(tokens)]
        floods = [len(flood.findall(text)) for flood in FLOODS]
        polarities = [*pattern.sentiment(tokens), *self.vader(text).values()]
        return [lix, *floods, *map(tags.count, TAG_PREFIXES), *polarities]
