/**
 * Who does this skill hit? Exact hit tests for game servers. Start with {@link hitmask.Skills} and
 * {@link hitmask.Zone}.
 *
 * <p>Bodies and casts in flight go by handles, which are never 0 and differ from run to run. Skills
 * go by numbers. Times are nanoseconds of your own clock, from 0.
 */
package hitmask;
