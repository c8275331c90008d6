"""The whole argument, one step at a time; also the lecturer's slides."""

import lstsq

lstsq.explorer(page="lesson", follow=False)
