from collections import Counter
from inspect import get_annotations

from lembar.pdf.reading.params import LayoutParams


def test_no_two_topics_declare_the_same_threshold():
    names = Counter(name for it in LayoutParams.__mro__ for name in get_annotations(it))
    assert len(names) > 1
    assert [name for name, count in names.items() if count > 1] == []
