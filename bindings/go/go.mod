module hitmask

go 1.19
