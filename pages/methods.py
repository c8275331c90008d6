"""Why does software not use (AᵀA)⁻¹Aᵀb?"""

import lstsq

lstsq.explorer(page="methods", follow=False)
