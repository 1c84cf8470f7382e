"""Scores or filters a JSONL or Parquet data set on Apache Spark, by piping partitions through semlens.

    spark-submit semlens_job.py corpus/ kept/ filter --measure generality --max 3

Everything after the command goes to semlens. docs/spark.md has the details.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys

import pyarrow as pa
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import to_arrow_type
from pyspark.sql.types import StructType

# A partition goes through in pieces of about this size: some seconds of work for each start of semlens.
PIECE_BYTES = 64 << 20
# A piece of more records, all bad, means a wrong --field rather than some damage.
MOST_BAD_IN_A_ROW = 100
TEXT_COLUMN = "_semlens_text"
MEASURES = (
    "diversity double, normalized double, windowed double, generality double, band string, nouns long, "
    "concepts long, coverage double, dominantNoun string, dominantShare double, reason string"
)

# Percentiles would be those of one piece, and files would be written on the workers.
NOT_ON_A_CLUSTER = {"--min-percentile", "--max-percentile", "--rejects", "-o", "--output", "--format", "--text"}
NOT_FOR_PARQUET = {"--by", "--explain", "--provenance", "--annotate", "--key"}


class Semlens:
    """Runs the command line on lines of JSONL, and counts the bad ones."""

    def __init__(self, command, bad_records):
        self.command = [*command, "--input-format", "jsonl", "--format", "jsonl", "--workers", "1"]
        self.bad_records = bad_records

    def __call__(self, lines):
        done = subprocess.run(self.command, input=b"\n".join(lines) + b"\n", capture_output=True)
        messages = done.stderr.decode(errors="replace")
        if done.returncode != 0:
            # Status 1 is also that of a failure, but only a run that reached its end sums up.
            summary = re.search(r"^semlens: skipped ([\d,]+) bad records?\.\n\Z", messages, re.MULTILINE)
            skipped = int(summary[1].replace(",", "")) if summary and done.returncode == 1 else None
            if skipped is None or skipped == len(lines) > MOST_BAD_IN_A_ROW:
                raise RuntimeError(f"semlens ended with status {done.returncode}:\n{messages[-2000:]}")
            sys.stderr.write(messages)
            self.bad_records.add(skipped)
        return done.stdout.split(b"\n")[:-1]


def pieces(batches):
    """Gathers a partition's Arrow batches into tables."""
    waiting, size = [], 0
    for batch in batches:
        waiting.append(batch)
        size += batch.nbytes
        if size >= PIECE_BYTES:
            yield pa.Table.from_batches(waiting)
            waiting, size = [], 0
    if waiting:
        yield pa.Table.from_batches(waiting)


def run_jsonl(spark, arguments, semlens):
    def pipe(batches):
        for piece in pieces(batches):
            results = semlens(piece["line"].to_pylist())
            if arguments.command == "diversity" and any(line.startswith(b'{"id":"stdin:') for line in results):
                raise ValueError("a record has no id, and a position in a partition names nothing. Add --annotate.")
            yield pa.record_batch({"line": pa.array(results, pa.binary())})

    # As bytes, and split at LF alone, records reach semlens exactly as they are in the file.
    lines = spark.read.text(arguments.input, lineSep="\n").select(F.col("value").cast("binary").alias("line"))
    results = lines.mapInArrow(pipe, "line binary")
    results.select(F.col("line").cast("string")).write.text(arguments.output)


def run_parquet(spark, arguments, semlens):
    records = spark.read.parquet(arguments.input)
    measures = StructType.fromDDL(MEASURES)
    measures_type = to_arrow_type(measures)
    scoring = arguments.command == "diversity"
    if scoring and "semlens" in records.columns:
        sys.exit('semlens: the data set has a column "semlens" already.')

    # Only the texts go through the pipe. The records stay in Arrow, so that no value is converted.
    def pipe(batches):
        for piece in pieces(batches):
            texts = enumerate(piece[TEXT_COLUMN].to_pylist())
            lines = [json.dumps({"id": row, "text": text}, ensure_ascii=False).encode() for row, text in texts]
            results = [json.loads(line) for line in semlens(lines)]
            kept = piece.drop_columns(TEXT_COLUMN).take(pa.array([result["id"] for result in results], pa.int64()))
            if scoring:
                kept = kept.append_column("semlens", pa.array(results, measures_type))
            yield from kept.to_batches()

    schema = StructType([*records.schema.fields])
    if scoring:
        schema.add("semlens", measures)
    with_text = records.withColumn(TEXT_COLUMN, F.col(arguments.field))
    with_text.mapInArrow(pipe, schema).write.parquet(arguments.output)


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("input", help="a file, folder or glob")
    parser.add_argument("output", help="a folder that does not exist yet")
    parser.add_argument("command", choices=["diversity", "filter"])
    parser.add_argument("--input-format", choices=["jsonl", "parquet"], help="by default, from the files' names")
    parser.add_argument("--field", default="text", help="the field or column with the text")
    parser.add_argument("--semlens", default="semlens", help="how to start semlens on a worker")
    arguments, options = parser.parse_known_args()
    refuse(options, NOT_ON_A_CLUSTER, "on a cluster")
    return arguments, options


def refuse(options, names, where):
    for name in sorted(names & {option.split("=")[0] for option in options}):
        print(f"semlens: {name} cannot be used {where}.", file=sys.stderr)
        sys.exit(2)


def format_of(spark, path):
    """Spark's own listing, which leaves out `_SUCCESS` and the like."""
    return "parquet" if any(name.endswith(".parquet") for name in spark.read.text(path).inputFiles()) else "jsonl"


def main():
    arguments, options = parse_arguments()
    spark = SparkSession.builder.appName(f"semlens {arguments.command}").getOrCreate()
    bad_records = spark.sparkContext.accumulator(0)
    command = [*shlex.split(arguments.semlens), arguments.command, *options]
    if (arguments.input_format or format_of(spark, arguments.input)) == "parquet":
        refuse(options, NOT_FOR_PARQUET, "with Parquet, whose rows get the measures in a column of their own")
        run_parquet(spark, arguments, Semlens(command, bad_records))
    else:
        run_jsonl(spark, arguments, Semlens([*command, "--field", arguments.field], bad_records))
    spark.stop()
    if bad_records.value > 0:
        sys.exit(f"semlens: skipped {bad_records.value:,} bad records. The executors' logs give the reasons.")


if __name__ == "__main__":
    main()
