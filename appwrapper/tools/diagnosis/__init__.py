"""This package tells a job's owner where the job stands."""
