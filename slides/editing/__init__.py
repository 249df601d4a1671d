"""How each kind of thing on a slide is changed. `slides.patch.apply` is the way in."""
