"""The encoder of screening and themes: all-MiniLM-L6-v2, fine-tuned to answer questions about a sentence."""

import os

# ONNX Runtime reports to its maker unless this is set before it loads. Its API can only make it report less.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
