"""Discord's global limit of 50 requests a second, and its reported 5 in 5 seconds a channel."""

import time


class Bucket:
    def __init__(self, size, seconds):
        self.size, self.seconds = size, seconds
        self.left, self.resets_at = size, 0.0

    def take(self):
        if time.monotonic() >= self.resets_at:
            self.left, self.resets_at = self.size, time.monotonic() + self.seconds
        self.left -= 1
        return self.left >= 0

    @property
    def wait(self):
        return max(0.001, self.resets_at - time.monotonic())


class RateLimits:
    def __init__(self):
        self._global = Bucket(50, 1)
        self._routes = {}
        self.refused = 0

    def spend(self, method, path):
        """The body of a 429, if one is due, and the response's headers."""
        # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
        headers = {"Via": "1.1 google"}
        if not self._global.take():
            return self._refusal(self._global), headers | {"X-RateLimit-Global": "true"}
        if not path.startswith("/channels/"):
            return None, headers
        bucket = self._routes.setdefault((method, path.split("/")[2]), Bucket(5, 5))
        allowed = bucket.take()
        return None if allowed else self._refusal(bucket), headers | {
            "X-RateLimit-Bucket": method,
            "X-RateLimit-Limit": str(bucket.size),
            "X-RateLimit-Remaining": str(max(0, bucket.left)),
            "X-RateLimit-Reset-After": f"{bucket.wait:.3f}",
        }

    def _refusal(self, bucket):
        self.refused += 1
        return {
            "message": "rate limited",
            "retry_after": bucket.wait,
            "global": bucket is self._global,
        }
