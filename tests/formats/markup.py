"""What the checks of the notebooks, of Binder and of the PDF look for."""

import re

# MyST's fences, roles, options and targets, and references that found nothing.
RAW_MYST = re.compile(r":::|```\{|\{[\w:-]+\}`|^:[\w-]+:|^\([\w-]+\)=|\?\?", re.MULTILINE)
