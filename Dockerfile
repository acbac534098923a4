FROM python:3.12-slim
COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src && useradd --create-home lexreview && install -d -o lexreview /data
USER lexreview
ENV LEXREVIEW_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["lexreview", "serve", "--host", "0.0.0.0"]
