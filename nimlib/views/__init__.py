"""Code that turns games and values into pictures. Nothing here changes when someone clicks."""
