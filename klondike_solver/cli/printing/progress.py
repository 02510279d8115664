"""The progress bar."""

import sys
import threading
from typing import Any

from klondike_solver.analysis.studies.tally import Study
from klondike_solver.cli.printing import output


class StudyProgress:
    """Follows a study on a terminal, and remembers how far it has got."""

    def __init__(self) -> None:
        self.latest: Study | None = None
        self.done_before = 0  # the deals that a results file already had
        self._bar: Any = None

    def __call__(self, study: Study) -> None:
        """Show the study's state."""
        self.latest = study
        if self._bar is None:
            from tqdm import tqdm

            self.done_before = study.done
            # Its own lock is a semaphore, which macOS and Python 3.14 report as leaked at exit.
            tqdm.set_lock(threading.RLock())
            self._bar = tqdm(
                total=study.total,
                initial=study.done,
                unit=" deals",
                leave=False,
                disable=None,
                dynamic_ncols=True,
                ascii=not output.has_unicode(sys.stderr),
            )
        self._bar.update(study.done - self._bar.n)

    def close(self) -> None:
        """Take the bar off the screen."""
        if self._bar is not None:
            self._bar.close()
