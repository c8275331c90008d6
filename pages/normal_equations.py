"""How do I compute x̂ by hand, with my numbers?"""

import lstsq

lstsq.explorer(page="normal-equations", follow=False)
