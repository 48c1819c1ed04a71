"""Speaking a visitor's language: choosing it, writing figures in it, and handing it to scripts."""
