module hitmask-examples

go 1.19
