"""Plan, Act, Guard: change what was asked and nothing else."""
