#!/bin/sh
# Counts the words of the training texts, and writes those that are common to crates/reading/heads/common-words.txt.
#
# A word is common if it is written in lower case twice or more, and three times as often as with a capital inside a sentence.
set -eu
cd "$(dirname "$0")/../crates/reading"
cat training/*/*.txt training/notes/*/*.txt training/*/*.tsv | tr '\t' '\n' | LC_ALL=C sort -u | perl -CS -ne '
    use utf8;
    next if /^===/;
    while (/(\p{Ll} |\{\w )?\b(\p{LC}{2,})\b/g) {
        my ($inside, $word) = ($1, $2);
        if ($word eq lc $word) { $lower{$word}++ } elsif ($inside) { $capital{lc $word}++ }
        pos() -= 1;
    }
    END { print "$_\n" for sort grep { $lower{$_} >= 2 && $lower{$_} > 3 * $capital{$_} } keys %lower }
' > heads/common-words.txt
