"""What has this to do with a line through points?"""

import lstsq

lstsq.explorer(page="fit-data", follow=False)
