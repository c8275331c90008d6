"""Can I do it myself?"""

import lstsq

lstsq.explorer(page="practice", follow=False)
