"""How a round runs: planning, turn status, attacks, disruption, wounds, effects and morale."""
