//! Properties of the rules, over random games.
