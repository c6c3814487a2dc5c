"""Operations on the batch shape."""
