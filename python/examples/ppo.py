"""Trains an agent with MaskablePPO, and reviews what it has learnt. It needs sb3-contrib.

python ppo.py briscola     or cactus; a second argument is the number of steps
"""

import sys

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import mazzo
import mazzo.envs

game = sys.argv[1] if sys.argv[1:] else "briscola"
steps = int(sys.argv[2]) if sys.argv[2:] else 1_000_000

tables = DummyVecEnv([lambda: gymnasium.make(f"mazzo/{game}-v0", opponent="novice")] * 256)
model = MaskablePPO("MlpPolicy", tables, 2e-3, n_steps=40, batch_size=1024, n_epochs=3, gamma=1, seed=1)
model.learn(steps).save("ppo.zip")

agent = getattr(mazzo.envs, f"{game}_v0").bot(
    lambda seen, masks: model.predict(seen, action_masks=masks, deterministic=True)[0], batch=1024
)
summary = mazzo.simulate(game, [agent, "novice"], games=2000, seed=1, record="ppo.jsonl")
[player] = mazzo.review("ppo.jsonl", player=summary["bots"][0])["players"]
print(f"It scores {player['score']:.1%} against novice. Its costliest leaks, in percentage points a game:")
for leak in player["leaks"][:5]:
    print(f"{100 * leak['cost']:5.1f}  {leak['kind']}")
