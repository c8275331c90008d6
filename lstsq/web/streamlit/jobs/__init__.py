"""Where frames are made: on the spot or in worker processes, beside the uploads that they need."""
