# /// script
# requires-python = "<3.14"  # gensim has no build for later ones
# dependencies = ["gensim"]
# ///
"""Replaces an .npy file of walks with their nodes' vectors: uv run skip_gram.py FILE"""

import os
import sys

import numpy as np
from gensim.models import Word2Vec

walks = np.load(sys.argv[1])
words = np.array([str(node) for node in range(walks.max() + 1)], object)
settings = {"vector_size": 128, "window": 10, "min_count": 0, "sg": 1, "epochs": 1}
model = Word2Vec(words[walks].tolist(), workers=os.cpu_count(), **settings)
np.save(sys.argv[1], model.wv[words.tolist()])
