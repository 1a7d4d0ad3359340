"""Compares the flurry command's answers with exact, published and measured ones."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
