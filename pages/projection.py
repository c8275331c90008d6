"""Which point of Col A is closest to b?"""

import lstsq

lstsq.explorer(page="projection", follow=False)
