"""The parts of the stand-in for DWS that need no server."""

import multiprocessing
import re

from support.standin import STATEMENT


def test_a_script_that_ends_in_comments_is_split_without_backtracking():
    statements = ["SELECT ';';", "\n-- one; two\nSELECT 2;"]
    comments = "\n-- a table's \"note\" -- and 'more'" * 5000
    # In a process of its own, which can be ended if the search runs away.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        search = pool.apply_async(re.findall, (STATEMENT, "".join(statements) + comments))
        assert search.get(timeout=60) == [*statements, comments]
