"""The search's hot loop, on tables packed into bytes."""
