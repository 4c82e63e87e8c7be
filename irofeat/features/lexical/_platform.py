from irofeat.corpus import Corpus, Kind
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns


class PlatformCounts(BaseTextTransformer):
    """Count hashtags, mentions, URLs and retweet marks.

    Corpus placeholders such as ``@USER``, ``#URL#`` and ``#HASHTAG#`` count as what they stand
    for. In most corpora these counts reflect how the texts were collected, so a model that
    leans on them may not carry over: :func:`~irofeat.audit` shows by how much.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language.

    References
    ----------
    Ribeiro et al. (2022), table 1; Ortega-Bueno and Medina Pagola (2018), section 2.4.

    Examples
    --------
    >>> from irofeat import PlatformCounts
    >>> PlatformCounts().fit_transform(["RT @ann: #fun #sun https://example.com"]).tolist()
    [[2.0, 1.0, 1.0, 1.0]]
    """

    source = "Ribeiro table 1, Ortega-Bueno 2.4"
    units = {"*": "count"}
    columns = {
        "hashtags": "Hashtags, other than removed irony tags",
        "mentions": "Mentions of users",
        "urls": "Web addresses",
        "retweets": "The word RT, in any letter case",
    }

    def mark(self, corpus: Corpus) -> Columns:
        return {
            "hashtags": corpus.kinds == Kind.HASHTAG,
            "mentions": corpus.kinds == Kind.MENTION,
            "urls": corpus.kinds == Kind.URL,
            "retweets": corpus.among({"rt"}),
        }
