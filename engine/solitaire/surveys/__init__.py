"""Solving or playing many deals, and summing them up."""
