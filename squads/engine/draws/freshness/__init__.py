"""Among the even splits that keep the rules, take the one whose pairs have been together least.

A pair that has met c times adds 2c + 1 to the sum of squared pair counts by meeting again, and every split has as
many pairs. So the least sum of squares belongs to the split with the fewest *repeats*: the sum of c over its pairs.
"""
