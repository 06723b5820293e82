/**
 * The corpus fold on an Apache Spark cluster. {@link dev.earmark.spark.SparkEngine} moves the same
 * steps that threads run; no algorithm lives here. Nothing loads this package unless asked to.
 */
@NullMarked
package dev.earmark.spark;

import org.jspecify.annotations.NullMarked;
