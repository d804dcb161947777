"""Speech in and out. `talk` is the screen's end; `engine` is the process that holds the devices and the models."""
