"""What tests, benchmarks and the making of fixtures share."""
