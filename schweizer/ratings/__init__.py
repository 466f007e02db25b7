"""Rating methods. Each is a function from a pool of games to its estimates."""

from schweizer.ratings import edo, elo, glicko, linear, ordo
from schweizer.ratings.pool import RatingMethod

METHODS: dict[str, RatingMethod] = {
    "ordo": ordo.rate,
    "elo": elo.rate,
    "glicko": glicko.rate_glicko,
    "glicko2": glicko.rate_glicko2,
    "sonas": linear.rate_sonas,
    "ingo": linear.rate_ingo,
    "harkness": linear.rate_harkness,
    "edo": edo.rate,
}
