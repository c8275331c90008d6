"""What if AᵀA has no inverse?"""

import lstsq

lstsq.explorer(page="all-solutions", follow=False)
